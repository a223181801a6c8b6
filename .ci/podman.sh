# Podman, with a store of its own and a base image that needs no registry. `.ci/tools.sh` sources this.

# The host's network needs no bridge or firewall rule, and lets an image's build reach npm. Podman's own limits are
# above what some machines allow.
configure_podman() {
  mkdir -p "$TOOLS/podman" || return
  export CONTAINERS_CONF=$TOOLS/podman/containers.conf CONTAINERS_STORAGE_CONF=$TOOLS/podman/storage.conf
  cat >"$CONTAINERS_CONF" <<END
[containers]
netns = "host"
default_ulimits = ["nofile=8192:8192", "nproc=8192:8192"]

[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
END
  cat >"$CONTAINERS_STORAGE_CONF" <<END
[storage]
driver = "overlay"
graphroot = "$TOOLS/podman/store"
runroot = "/tmp/skill-evals-podman-$(id -u)"
END
}

# Debian with git and Node 24, which trusts the certificates that this machine does.
import_base_image() {
  local root=$TOOLS/podman/root certificates=/etc/ssl/certs/ca-certificates.crt
  install_from_debian debootstrap:debootstrap && install_from_conda_forge node 'nodejs=24' || return
  as_root rm -rf --one-file-system "$root"
  as_root debootstrap --variant=minbase --include=git bookworm "$root" >"$root.log" || { tail "$root.log" && return 1; }
  as_root cp -a "$TOOLS/node" "$root/opt/node" &&
    as_root install -D -m 644 "${NODE_EXTRA_CA_CERTS:-$certificates}" "$root$certificates" &&
    as_root tar -C "$root" --exclude './var/cache/apt/*' --exclude './dev/*' -c . >"$root.tar" &&
    podman import --quiet --change 'ENV PATH=/opt/node/bin:/usr/bin:/bin' \
      --change "ENV NODE_EXTRA_CA_CERTS=$certificates" "$root.tar" "$1" >/dev/null &&
    as_root rm -rf --one-file-system "$root" "$root.tar"
}

install_podman() {
  local image=localhost/skill-evals-base:bookworm-24
  install_from_debian podman:podman runc:runc catatonit:catatonit newuidmap:uidmap && configure_podman || return
  podman image exists "$image" || import_base_image "$image" || return
  podman run --rm "$image" node --version && export CONTAINER_ENGINE=podman CONTAINER_IMAGE=$image
}
