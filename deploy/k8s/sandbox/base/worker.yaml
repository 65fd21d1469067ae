apiVersion: apps/v1
kind: Deployment
metadata:
  name: sandbox
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: sandbox }
  template:
    metadata:
      labels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: sandbox }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # An unmasked /proc is allowed only in a user namespace.
      hostUsers: false
      # Makes the pause container the first process. It reaps what an ended sandbox leaves, which Node would not.
      shareProcessNamespace: true
      # HELDOUT_DRAIN_SECONDS, plus some slack.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          image: heldout
          args:
            [worker, --host, 0.0.0.0, --port, '8080', --config, /project/heldout.yaml, --evaluator, grader]
          ports:
            - { name: http, containerPort: 8080 }
          envFrom:
            - configMapRef: { name: heldout-settings }
            # A command gets only the keys that its "env" names.
            - secretRef: { name: evaluator-keys, optional: true }
            # The gates' bucket, with a key that can only read it.
            - secretRef: { name: heldout-bucket, optional: true }
          env:
            - name: HELDOUT_CACHE_DIR
              value: /app/cache
            - name: REDIS_URL
              valueFrom: { secretKeyRef: { name: heldout-queue, key: redis-url } }
            - name: HELDOUT_METRICS_TOKEN
              valueFrom: { secretKeyRef: { name: heldout-metrics, key: metrics-token } }
          volumeMounts:
            - { name: project, mountPath: /project, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            - { name: cache, mountPath: /app/cache }
          # No CPU limit: throttling could push a case past its time limit, which counts against the strategy.
          # 1 GiB for the worker, 1 for /tmp, and 6 for commands. docs/guides/deploy.md says how to fit their caps to it.
          resources:
            requests: { cpu: '2', memory: 2Gi }
            limits: { memory: 8Gi }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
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
            # The runtime's own profiles refuse new namespaces and mounts.
            seccompProfile: { type: Unconfined }
            appArmorProfile: { type: Unconfined }
            # Linux mounts a new /proc only where no part of the old one is covered.
            procMount: Unmasked
      volumes:
        - name: project
          # A ConfigMap keeps no modes, and a command may be a script that runs by itself.
          configMap: { name: project, defaultMode: 0555 }
        # Commands run from a copy of the project that is kept here.
        - name: tmp
          emptyDir: { medium: Memory, sizeLimit: 1Gi }
        # Strategies' binary and large files, on disk. A little above HELDOUT_CACHE_GB, which is 20 by default.
        - name: cache
          emptyDir: { sizeLimit: 22Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sandbox
spec:
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: heldout, app.kubernetes.io/component: sandbox }
