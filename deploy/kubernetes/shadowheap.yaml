# Two instances on a Kafka and a PostgreSQL that you provide; kustomization.yaml names them.
# A StatefulSet gives each a lasting name, with which it takes its place in the consumer group back after a restart.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shadowheap
spec:
  serviceName: shadowheap
  replicas: 2
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: shadowheap}
  template:
    metadata:
      labels: {app.kubernetes.io/name: shadowheap}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set SHADOWHEAP_* and KAFKA_* variables for the services of those names, and these are settings here.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: shadowheap
          image: shadowheap
          args: [serve, --data=/data, --host=0.0.0.0, "--kafka=$(KAFKA)", "--db=$(DATABASE)"]
          envFrom:
            - configMapRef: {name: shadowheap}
          env:
            - name: SHADOWHEAP_INSTANCE
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: SHADOWHEAP_TOKEN_FILE, value: /run/shadowheap/token}
            - {name: SHADOWHEAP_DB_PASSWORD_FILE, value: /run/shadowheap/db-password}
          ports:
            - {name: http, containerPort: 8080}
          resources:
            requests: {cpu: "2", memory: 12Gi}
            limits: {memory: 12Gi}
          startupProbe:
            httpGet: {path: /q/health/started, port: http}
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /q/health/ready, port: http}
            timeoutSeconds: 10
          livenessProbe:
            httpGet: {path: /q/health/live, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            - {name: secrets, mountPath: /run/shadowheap, readOnly: true}
      volumes:
        # Holds only uploads on their way.
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        - name: secrets
          secret: {secretName: shadowheap, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: shadowheap
spec:
  selector: {app.kubernetes.io/name: shadowheap}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shadowheap
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: shadowheap}
