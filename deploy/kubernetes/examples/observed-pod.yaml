# An application under the agent, with no change to its image.
apiVersion: v1
kind: Pod
metadata:
  name: checkout
  labels: {app.kubernetes.io/name: checkout}
spec:
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
  initContainers:
    - name: agent
      image: shadowheap:0.1.0
      command: [cp, /opt/shadowheap/lib/shadowheap-agent.jar, /agent/]
      volumeMounts:
        - {name: agent, mountPath: /agent}
  containers:
    - name: checkout
      image: checkout:1.0
      env:
        - name: POD
          valueFrom:
            fieldRef: {fieldPath: metadata.name}
        - name: JAVA_TOOL_OPTIONS
          value: -javaagent:/agent/shadowheap-agent.jar=kafka=kafka:9092,name=checkout,label.pod=$(POD)
      volumeMounts:
        - {name: agent, mountPath: /agent, readOnly: true}
  volumes:
    - {name: agent, emptyDir: {}}
