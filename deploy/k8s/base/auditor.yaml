apiVersion: apps/v1
kind: Deployment
metadata:
  name: auditor
spec:
  # A second would only repeat the first one's work. No verdict waits for it, so it has no disruption budget.
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: auditor }
  template:
    metadata:
      labels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: auditor }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # HELDOUT_DRAIN_SECONDS, plus some slack.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: auditor
          image: heldout
          args: [auditor, --host, 0.0.0.0, --port, '8080']
          ports:
            - { name: http, containerPort: 8080 }
          envFrom:
            - configMapRef: { name: heldout-settings }
          env:
            - name: HELDOUT_URL
              value: http://gate:8080
            - name: HELDOUT_TOKEN
              valueFrom: { secretKeyRef: { name: heldout-auditor, key: auditor-token } }
            - name: HELDOUT_METRICS_TOKEN
              valueFrom: { secretKeyRef: { name: heldout-metrics, key: metrics-token } }
            # You make this Secret, if you want a model's opinion of each promotion.
            - name: GEMINI_API_KEY
              valueFrom: { secretKeyRef: { name: heldout-gemini, key: api-key, optional: true } }
            - name: HELDOUT_MODEL_KEY
              valueFrom: { secretKeyRef: { name: heldout-model, key: api-key, optional: true } }
          # It scores on one thread, in bursts. No CPU limit: throttling could push a case past its time limit.
          resources:
            requests: { cpu: 250m, memory: 384Mi }
            limits: { memory: 1Gi }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          # Not /readyz: the process keeps trying the gate by itself, so a restart would not mend an outage.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
