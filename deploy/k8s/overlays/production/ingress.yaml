apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gate
spec:
  tls:
    - hosts: [heldout.example.com]
      secretName: heldout-tls
  rules:
    - host: heldout.example.com
      http:
        # Only what is listed is routed, which hides /metrics and /admin under any controller.
        paths:
          - path: /v1
            pathType: Prefix
            backend: { service: { name: gate, port: { name: http } } }
          - path: /
            pathType: Exact
            backend: { service: { name: gate, port: { name: http } } }
          - path: /console
            pathType: Prefix
            backend: { service: { name: gate, port: { name: http } } }
          - path: /docs
            pathType: Prefix
            backend: { service: { name: gate, port: { name: http } } }
          - path: /openapi.json
            pathType: Exact
            backend: { service: { name: gate, port: { name: http } } }
          - path: /mcp
            pathType: Exact
            backend: { service: { name: gate, port: { name: http } } }
          - path: /llms.txt
            pathType: Exact
            backend: { service: { name: gate, port: { name: http } } }
          # The short routes.
          - path: /world
            pathType: Prefix
            backend: { service: { name: gate, port: { name: http } } }
          - path: /discover
            pathType: Prefix
            backend: { service: { name: gate, port: { name: http } } }
          - path: /receipts
            pathType: Prefix
            backend: { service: { name: gate, port: { name: http } } }
          - path: /stats
            pathType: Prefix
            backend: { service: { name: gate, port: { name: http } } }
          - path: /export.csv
            pathType: Exact
            backend: { service: { name: gate, port: { name: http } } }
