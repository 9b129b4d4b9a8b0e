application: JupyterLab
isolate: true
direct: 0
pairs: 1
pages:
  - name: jupyterlab-tabs-menu
    url: &lab http://127.0.0.1:8706/lab?reset
    steps:
      - {type: "#password_input", text_env: APPS_PASSWORD}
      - press: Enter
      - wait_for: .jp-LauncherCard
      - click: .lm-MenuBar-item >> text=Tabs
  - name: jupyterlab-help-menu
    url: *lab
    viewport: [1100, 720]
    steps: [wait_for: .jp-LauncherCard, click: .lm-MenuBar-item >> text=Help]
  - name: jupyterlab-split-edit-menu
    url: *lab
    viewport: [1920, 1080]
    steps:
      - &ready {wait_for: .jp-LauncherCard}
      - &new-tab {click: .lm-DockPanel-tabBar .lm-TabBar-addButton}
      - &second-tab {right_click: .lm-DockPanel-tabBar .lm-TabBar-tab >> nth=1}
      - &split {click: text=Split Tab}
      - &to-the-right {click: .lm-Menu-itemLabel:text-is("Right")}
      - click: .lm-MenuBar-item >> text=Edit
  - name: jupyterlab-split-file-menu
    url: *lab
    viewport: [1440, 900]
    steps: [*ready, *new-tab, *second-tab, *split, *to-the-right, click: .lm-MenuBar-item >> text=File]
  - name: jupyterlab-split-view-menu
    url: *lab
    viewport: [1440, 810]
    steps: [*ready, *new-tab, *second-tab, *split, *to-the-right, click: .lm-MenuBar-item >> text=View]
  - name: jupyterlab-wide-edit-menu
    url: *lab
    viewport: [1440, 1000]
    steps:
      - *ready
      - *new-tab
      - *second-tab
      - *split
      - *to-the-right
      - press: Control+b
      - click: .lm-MenuBar-item >> text=Edit
  - name: jupyterlab-narrow-view-menu
    url: *lab
    viewport: [1280, 960]
    steps: [*ready, *new-tab, *second-tab, *split, *to-the-right, click: .lm-MenuBar-item >> text=View]
  - name: jupyterlab-narrow-file-menu
    url: *lab
    viewport: [1280, 860]
    steps:
      - *ready
      - *new-tab
      - *second-tab
      - *split
      - *to-the-right
      - press: Control+b
      - click: .lm-MenuBar-item >> text=File
  - name: jupyterlab-notebook
    url: http://127.0.0.1:8706/lab/tree/growth.ipynb?reset
    viewport: [1366, 768]
    steps: [wait_for: text=Idle, click: .lm-MenuBar-item >> text=View]
  - name: jupyterlab-editor
    url: http://127.0.0.1:8706/lab/tree/notes.md?reset
    viewport: [1024, 700]
    steps: [wait_for: text=Prune the orchard, click: .lm-MenuBar-item >> text=Help]
