application: Datasette
isolate: true
direct: 0
pages:
  - name: datasette-rota
    url: http://127.0.0.1:8704/garden/rota
    viewport: [900, 700]
  - name: datasette-rota-menu
    url: http://127.0.0.1:8704/garden/rota?_sort=tuesday
    viewport: [1200, 640]
    steps: [click: th.col-friday svg]
  - name: datasette-facets
    url: http://127.0.0.1:8704/garden/plants?_facet=kind&_facet=season&_facet=colour
    viewport: [1100, 1000]
  - name: datasette-tasks
    url: http://127.0.0.1:8704/garden/tasks?status__not=done
    viewport: [800, 760]
