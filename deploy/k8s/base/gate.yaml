apiVersion: apps/v1
kind: Deployment
metadata:
  name: gate
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: gate }
  template:
    metadata:
      labels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: gate }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause before stopping, plus HELDOUT_DRAIN_SECONDS, plus some slack.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        # Root owns a mounted Secret. This gives the key's file a group that the gate is in.
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: gate }
      initContainers:
        # Migrations take a lock, so pods may start together. If one fails, the rollout stops and the old gates stay.
        - name: migrate
          image: heldout
          args: [migrate]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: heldout-gate, key: database-url } }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      containers:
        - name: gate
          image: heldout
          args: [gate, --host, 0.0.0.0, --port, '8080', --no-migrate]
          ports:
            - { name: http, containerPort: 8080 }
          envFrom:
            - configMapRef: { name: heldout-settings }
            # The address of a bucket for binary and large files, and a key that can write to it.
            - secretRef: { name: heldout-bucket, optional: true }
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: heldout-gate, key: database-url } }
            - name: REDIS_URL
              valueFrom: { secretKeyRef: { name: heldout-queue, key: redis-url } }
            - name: HELDOUT_ADMIN_TOKEN
              valueFrom: { secretKeyRef: { name: heldout-gate, key: admin-token } }
            - name: HELDOUT_AUDITOR_TOKEN
              valueFrom: { secretKeyRef: { name: heldout-auditor, key: auditor-token } }
            - name: HELDOUT_METRICS_TOKEN
              valueFrom: { secretKeyRef: { name: heldout-metrics, key: metrics-token } }
            - name: HELDOUT_SIGNING_KEY_FILE
              value: /etc/heldout/signing-key.pem
          volumeMounts:
            - { name: signing-key, mountPath: /etc/heldout, readOnly: true }
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { memory: 1Gi }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          # Not /readyz: the process reconnects by itself, so a restart would not mend an outage.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          # Not /readyz either. An outage would take every gate out of the Service at once, though a gate still
          # accepts proposals without Redis, and answers 503 with Retry-After without PostgreSQL.
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests keep arriving until every proxy has heard that the pod is going.
            preStop:
              sleep: { seconds: 5 }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      volumes:
        - name: signing-key
          secret:
            secretName: heldout-signing-key
            defaultMode: 288 # 0440
            items:
              - { key: signing-key.pem, path: signing-key.pem }
---
apiVersion: v1
kind: Service
metadata:
  name: gate
spec:
  selector: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: gate }
  ports:
    - { name: http, port: 8080, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gate
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: gate }
