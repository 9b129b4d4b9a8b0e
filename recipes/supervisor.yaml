application: Supervisor
isolate: true
direct: 0
pages:
  - name: supervisor-status
    url: http://127.0.0.1:8700/
    viewport: [960, 460]
