# Checks four nodes with an indexed Job. It needs Kubernetes 1.29 or later, and has not been run on a cluster.
#
#   kubectl create secret generic linkproof --from-file=token=<(openssl rand -hex 16)
#   kubectl apply -f kubernetes-job.yaml
#   kubectl logs --follow --tail=-1 --selector=job-name=linkproof,batch.kubernetes.io/job-completion-index=0

# Under hostNetwork a pod has its node's name, which does not lead to rank 0. This Service's name does.
apiVersion: v1
kind: Service
metadata:
  name: linkproof-rank0
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    job-name: linkproof
    batch.kubernetes.io/job-completion-index: "0"
  ports:
    # It must be free on rank 0's node, and open to the others.
    - port: 7400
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
      # The pod sees the node's NICs and has its name, so that findings name nodes.
      hostNetwork: true
      # Without this, it would use the node's DNS, which knows no Service.
      dnsPolicy: ClusterFirstWithHostNet
      # The usual taints of GPU nodes. Add your own, such as that of nodes which await this check.
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
        - {key: amd.com/gpu, operator: Exists, effect: NoSchedule}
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
          args: [bringup, --ranks=4, "--coordinator=linkproof-rank0:7400", --join-timeout=5m]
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
            requests:
              # One for each NIC's thread, and one more. Set no CPU limit: a throttled rank reads as a slow node.
              cpu: 9
            limits:
              # The name that your RDMA device plugin gives its devices.
              rdma/hca: 1
