#!/bin/sh
# Attaches the agent to a JVM in a running pod, from a debug container:
#   attach.sh POD CONTAINER UID KAFKA [PID]
# UID is the JVM's user, whose group is taken to have the same number. The JVM's /tmp must be writable.
set -eu
pod=$1 container=$2 uid=$3 kafka=$4 pid=${5:-1}

profile=$(mktemp)
trap 'rm -f "$profile"' EXIT
printf '{"securityContext": {"runAsUser": %d, "runAsGroup": %d}}\n' "$uid" "$uid" >"$profile"

# The JVM opens the jar in its own file system. So the jar goes there, and we name it by the same path in ours.
# shellcheck disable=SC2016 # The debug container's shell expands these.
kubectl debug "$pod" --target="$container" --image=shadowheap:0.1.0 --profile=restricted --custom="$profile" --attach -- \
  sh -ec '
    for root in "/proc/$1/root" ""; do
      mkdir -p "$root/tmp/shadowheap/lib"
      cp /opt/shadowheap/lib/shadowheap-agent.jar "$root/tmp/shadowheap/lib/"
    done
    SHADOWHEAP_JAVA_OPTS=-Dshadowheap.home=/tmp/shadowheap shadowheap attach "$1" --name "$2" --agent "kafka=$3,label.pod=$4"
  ' sh "$pid" "$container" "$kafka" "$pod"
