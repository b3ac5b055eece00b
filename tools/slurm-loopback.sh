#!/usr/bin/env bash
# Runs a command beside a one-node Slurm cluster that exists only for as long as the command.
# Needs root, and Debian's slurm-wlm, munge and iproute2.
#   tools/slurm-loopback.sh pnpm lungline run paper-table-4 --on slurm
set -euo pipefail

# Slurm listens on every interface, so it gets a network of its own that has only loopback.
if [[ -z ${SLURM_LOOPBACK:-} ]]; then
  SLURM_LOOPBACK=1 exec unshare --net --uts "$0" "$@"
fi
ip link set lo up
# Slurm's address lookups fail on a host that has no IPv4 address but 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
hostname localhost

state=$(mktemp -d)
chmod 755 "$state"
daemons=()
trap 'kill "${daemons[@]}" 2>/dev/null; wait; rm -rf "$state"' EXIT

export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=loopback
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1024
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,sched_min_interval=0
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=32768
PartitionName=main Nodes=ALL Default=YES
CONF

start() {
  "$@" >>"$state/log" 2>&1 &
  daemons+=($!)
}
wait_for() {
  for _ in $(seq 150); do
    "$@" && return
    sleep 0.2
  done
  cat "$state/log" >&2
  exit 1
}
node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

mungekey --create --keyfile="$state/munge.key"
start munged --foreground --force --key-file="$state/munge.key" --socket="$state/munge.socket" \
  --pid-file="$state/munge.pid" --seed-file="$state/munge.seed"
wait_for test -S "$state/munge.socket"
start slurmctld -D
start slurmd -D -N localhost
wait_for node_is_idle

"$@"
