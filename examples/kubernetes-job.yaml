# Checks four nodes with an indexed Job. This example has not been run on a cluster.
#
#   kubectl create secret generic linkproof --from-file=token=<(openssl rand -hex 16)
#   kubectl apply -f kubernetes-job.yaml
#   kubectl logs --follow --tail=-1 --selector=job-name=linkproof,batch.kubernetes.io/job-completion-index=0
apiVersion: v1
kind: Service
metadata:
  name: linkproof
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    job-name: linkproof
---
apiVersion: batch/v1
kind: Job
metadata:
  name: linkproof
spec:
  completionMode: Indexed
  # The number of nodes: here twice, and as --ranks below.
  completions: 4
  parallelism: 4
  # A pod that fails is not replaced, and the others go on.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      subdomain: linkproof
      # The pod sees the node's NICs and has its name, so that findings name nodes.
      hostNetwork: true
      dnsPolicy: ClusterFirstWithHostNet
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  job-name: linkproof
      containers:
        - name: linkproof
          # Built from the Containerfile.
          image: linkproof:0.1.0
          args: [bringup, --ranks=4, "--coordinator=linkproof-0.linkproof:7400", --join-timeout=5m]
          env:
            - name: LINKPROOF_TOKEN
              valueFrom:
                secretKeyRef:
                  name: linkproof
                  key: token
          securityContext:
            capabilities:
              add: [IPC_LOCK]
          resources:
            limits:
              # The name that your RDMA device plugin gives its devices.
              rdma/hca: 1
