apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gate
  # The gate has its own limits on size, and a set or a file streams through. nginx's default would stop it at 1 MB.
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: '0'
    nginx.ingress.kubernetes.io/proxy-request-buffering: 'off'
    nginx.ingress.kubernetes.io/proxy-buffering: 'off'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '600'
    nginx.org/client-max-body-size: '0'
    nginx.org/proxy-buffering: 'false'
    nginx.org/proxy-read-timeout: 600s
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
