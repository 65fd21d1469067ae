apiVersion: apps/v1
kind: Deployment
metadata:
  name: gate
spec:
  template:
    spec:
      initContainers:
        - name: migrate
          env: [{ name: NODE_EXTRA_CA_CERTS, value: /etc/heldout-ca/ca.crt }]
          volumeMounts: [{ name: ca, mountPath: /etc/heldout-ca, readOnly: true }]
      containers:
        - name: gate
          env: [{ name: NODE_EXTRA_CA_CERTS, value: /etc/heldout-ca/ca.crt }]
          volumeMounts: [{ name: ca, mountPath: /etc/heldout-ca, readOnly: true }]
      volumes: [{ name: ca, configMap: { name: heldout-ca } }]
