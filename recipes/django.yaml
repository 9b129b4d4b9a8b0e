application: Django admin
isolate: true
direct: 0
pages:
  - name: django-users
    url: http://127.0.0.1:8703/admin/auth/user/
    steps:
      - {type: "#id_username", text: keeper, secret: false}
      - {type: "#id_password", text_env: APPS_PASSWORD}
      - press: Enter
      - wait_for: "#changelist"
  - name: django-rota
    url: http://127.0.0.1:8703/admin/garden/week/
    viewport: [1600, 900]
  - name: django-calendar
    url: http://127.0.0.1:8703/admin/garden/delivery/add/?goods=Compost&collect_from=Riverside&return_to=Riverside
    viewport: [1366, 900]
    steps: [click: "#calendarlink0"]
  - name: django-clock
    url: http://127.0.0.1:8703/admin/garden/delivery/add/?goods=Pots&carrier=Old+Kiln&signed_by=Old+Kiln
    viewport: [1200, 1000]
    steps: [click: "#toggle-nav-sidebar", click: "#clocklink0"]
  - name: django-rota-dark
    url: http://127.0.0.1:8703/admin/garden/week/?o=3
    viewport: [1440, 760]
    steps: [click: .theme-toggle]
  - name: django-calendar-dark
    url: http://127.0.0.1:8703/admin/garden/delivery/add/?goods=Seeds&carrier=Northfield&return_to=Northfield
    viewport: [1100, 860]
    steps: [click: "#calendarlink0"]
  - name: django-clock-dark
    url: http://127.0.0.1:8703/admin/garden/delivery/add/?goods=Tools&carrier=Ironworks&collect_from=Ironworks
    viewport: [1500, 780]
    steps: [click: "#toggle-nav-sidebar", click: "#clocklink0"]
  - name: django-users-dark
    url: http://127.0.0.1:8703/admin/auth/user/?o=-2
    viewport: [1500, 940]
