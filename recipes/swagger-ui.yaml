application: Swagger UI
isolate: true
direct: 0
pages:
  - name: swagger-ui-operations
    url: http://127.0.0.1:8702/
    viewport: [1100, 1100]
    steps: [wait_for: text=List beds]
