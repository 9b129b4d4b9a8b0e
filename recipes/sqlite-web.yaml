# Not its front page, which shows the path of the database.
application: sqlite-web
isolate: true
direct: 0
pages:
  - name: sqlite-web-rota
    url: http://127.0.0.1:8705/rota/content/
    viewport: [1280, 560]
  - name: sqlite-web-rota-sorted
    url: http://127.0.0.1:8705/rota/content/?ordering=-5
    viewport: [1100, 760]
  - name: sqlite-web-structure
    url: http://127.0.0.1:8705/suppliers/
    viewport: [1024, 900]
  - name: sqlite-web-insert
    url: http://127.0.0.1:8705/beds/insert/
    viewport: [1200, 720]
