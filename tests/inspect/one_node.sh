#!/bin/sh
# Starts Slurm, and runs a command beside it. The daemons end with their PID namespace.
# Usage: one_node.sh STATE_FOLDER COMMAND...
set -eu
state=$1
shift
PATH=$PATH:/usr/sbin
export SLURM_CONF="$state/slurm.conf"

hostname localhost
ip link set lo up
# The resolver gives no IPv4 address while 127.0.0.1 is the only one.
ip address add 192.0.2.1/32 dev lo
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$state/munge
StateSaveLocation=$state
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost CPUs=2 State=UNKNOWN
PartitionName=all Nodes=localhost Default=YES
CONF
mungekey --keyfile "$state/key"
munged --force --key-file "$state/key" --socket "$state/munge" --pid-file "$state/munge.pid" \
  --log-file "$state/munge.log" --seed-file "$state/seed"
slurmctld -D >&2 &
slurmd -D >&2 &
timeout 60 sh -c 'until [ "$(sinfo --noheader --format %t)" = idle ]; do sleep 1; done'
"$@"
