application: AdminLTE
isolate: true
direct: 0
hide: ["img[src*=user]", "img[src*=avatar]", "img[src*=photo]", "[style*=photo]"] # of people
pages:
  - name: adminlte-mailbox
    url: http://127.0.0.1:8701/pages/mailbox/mailbox.html
    viewport: [1440, 900]
  - name: adminlte-compose
    url: http://127.0.0.1:8701/pages/mailbox/compose.html
    viewport: [1200, 860]
    steps: [click: &fold-sidebar '[data-widget=pushmenu]', hover: h1]
  - name: adminlte-message
    url: http://127.0.0.1:8701/pages/mailbox/read-mail.html
    viewport: [1800, 700]
    # The sidebar is on every page, and would give the same lists and neighbours each time.
    primitives: &not-the-sidebar [containment, proximity, rel_pos_horizontal, occlusion]
  - name: adminlte-modals
    url: http://127.0.0.1:8701/pages/UI/modals.html
    viewport: [1600, 1000]
    primitives: *not-the-sidebar
  - name: adminlte-toasts
    url: http://127.0.0.1:8701/pages/UI/modals.html
    viewport: [1280, 720]
    steps: [scroll_to: text=Toasts Examples]
    primitives: *not-the-sidebar
  - name: adminlte-alerts
    url: http://127.0.0.1:8701/pages/UI/modals.html
    viewport: [1000, 600]
    steps: [scroll_to: text=SweetAlert2 Examples]
    primitives: *not-the-sidebar
  - name: adminlte-project-add
    url: http://127.0.0.1:8701/pages/examples/project-add.html
    viewport: [1366, 768]
    primitives: *not-the-sidebar
  - name: adminlte-project-edit
    url: http://127.0.0.1:8701/pages/examples/project-edit.html
    viewport: [1500, 940]
    steps: [click: *fold-sidebar, hover: h1]
  - name: adminlte-project-detail
    url: http://127.0.0.1:8701/pages/examples/project-detail.html
    viewport: [1680, 1050]
  - name: adminlte-profile
    url: http://127.0.0.1:8701/pages/examples/profile.html
    viewport: [1400, 1100]
    steps: [click: .main-header .fa-comments]
  - name: adminlte-forms
    url: http://127.0.0.1:8701/pages/forms/general.html
    viewport: [1280, 800]
  - name: adminlte-general
    url: http://127.0.0.1:8701/pages/UI/general.html
    viewport: [1100, 760]
  - name: adminlte-buttons
    url: http://127.0.0.1:8701/pages/UI/buttons.html
    viewport: [1600, 900]
    steps: [scroll_to: text=Application Buttons]
  - name: adminlte-posts
    url: http://127.0.0.1:8701/pages/widgets.html
    viewport: [1366, 900]
    steps: [click: '[data-widget=control-sidebar]', scroll_to: .card-comments]
  - name: adminlte-charts
    url: http://127.0.0.1:8701/pages/charts/chartjs.html
    viewport: [1300, 560]
    steps: [scroll_to: '.card:has-text("Pie Chart")']
    primitives: *not-the-sidebar
  - name: adminlte-top-nav
    url: http://127.0.0.1:8701/pages/layout/top-nav.html
    viewport: [1200, 640]
    steps: [click: '#dropdownSubMenu1']
  - name: adminlte-sales
    url: http://127.0.0.1:8701/index3.html
    viewport: [1500, 860]
    primitives: *not-the-sidebar
