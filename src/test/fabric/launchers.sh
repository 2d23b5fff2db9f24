# shellcheck shell=bash
# Starts Debian's Slurm and sshd on the nodes of an emulated fabric, as root. They see only the fabric's interfaces and
# end with it. Their files go to the current folder, and each function returns once its daemons answer.

# await WHAT COMMAND...
await() {
  local tries
  for ((tries = 0; tries < 600; tries++)); do
    if "${@:2}" >/dev/null 2>&1; then
      return
    fi
    sleep 0.1
  done
  echo "$1 did not start."
  tail ./*.log
  return 1
}

start_sshd() {
  local node
  mkdir -p /run/sshd
  ssh-keygen -q -t ed25519 -N '' -f host-key
  ssh-keygen -q -t ed25519 -N '' -f user-key
  echo "Authorised users only." >banner
  cat >sshd_config <<END
HostKey $PWD/host-key
AuthorizedKeysFile $PWD/user-key.pub
Banner $PWD/banner
PidFile none
StrictModes no
UsePAM no
PermitRootLogin yes
SetEnv HOME=$PWD
END
  echo "* $(cat host-key.pub)" >known_hosts
  cat >ssh_config <<END
IdentityFile $PWD/user-key
IdentitiesOnly yes
UserKnownHostsFile $PWD/known_hosts
KexAlgorithms curve25519-sha256
END
  # Plain `ssh` then works in the fabric, whose mounts are its own.
  mount --bind ssh_config /etc/ssh/ssh_config
  for ((node = 0; node < NODES; node++)); do
    on "$node" /usr/sbin/sshd -f "$PWD/sshd_config" -E "$PWD/sshd-$node.log"
    await sshd on 0 ssh "node$node" true
  done
}

slurm_is_idle() {
  [[ $(on 0 sinfo --noheader --states=idle --responding --format=%D) == "$NODES" ]]
}

# resume_slurm_node NODE: after a test has set it down. Its daemon would otherwise wait for the next ping.
resume_slurm_node() {
  export SLURM_CONF=$PWD/slurm.conf
  on 0 scontrol update "NodeName=node$1" State=RESUME
  kill -HUP "$(<"/run/slurm/node$1.pid")"
  await Slurm slurm_is_idle
}

# Clients find it through SLURM_CONF=slurm.conf. Each node has two CPUs, whatever this machine has.
# Only backfill starts a heterogeneous job, by default every 30 s.
start_slurm() {
  local node
  export SLURM_CONF=$PWD/slurm.conf
  mkdir -p /run/munge /run/slurm/state
  mungekey --create --keyfile="$PWD/munge.key"
  on 0 munged --force --key-file="$PWD/munge.key" --log-file="$PWD/munged.log" --seed-file="$PWD/munged.seed"
  echo CgroupPlugin=cgroup/v1 >cgroup.conf
  cat >slurm.conf <<END
ClusterName=fabric
SlurmctldHost=node0
SlurmUser=root
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SchedulerParameters=bf_interval=1
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation=/run/slurm/state
SlurmctldPidFile=/run/slurm/slurmctld.pid
SlurmdSpoolDir=/run/slurm/%n
SlurmdPidFile=/run/slurm/%n.pid
TmpFS=/run/slurm/%n
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd-%n.log
NodeName=node[0-$((NODES - 1))] CPUs=2
PartitionName=all Nodes=ALL Default=YES
END
  on 0 slurmctld
  for ((node = 0; node < NODES; node++)); do
    mkdir "/run/slurm/node$node"
    on "$node" slurmd
  done
  await Slurm slurm_is_idle
}
