# Trusts the CA of your PostgreSQL and Redis. Write its certificates to secrets/ca.crt, and list this folder last under
# "components" in the production overlay, and in the sandbox's if you use it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: heldout-ca
    files: [secrets/ca.crt]
patches:
  - { path: gate.yaml, target: { kind: Deployment, name: gate } }
  - { path: worker.yaml, target: { kind: Deployment, name: worker|sandbox|evaluator-.* } }
