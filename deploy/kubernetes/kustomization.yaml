apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - shadowheap.yaml
configMapGenerator:
  - name: shadowheap
    literals:
      - KAFKA=kafka:9092
      - DATABASE=jdbc:postgresql://postgres/shadowheap?user=shadowheap
images:
  - name: shadowheap
    newTag: 0.1.0
