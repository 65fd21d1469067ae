apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  template:
    spec:
      containers:
        - name: worker
          env: [{ name: NODE_EXTRA_CA_CERTS, value: /etc/heldout-ca/ca.crt }]
          volumeMounts: [{ name: ca, mountPath: /etc/heldout-ca, readOnly: true }]
      volumes: [{ name: ca, configMap: { name: heldout-ca } }]
