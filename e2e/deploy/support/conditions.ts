import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { scratchFolder } from '../../support/processes';
import { mountedFilesOf } from './manifests';

// What a runtime would give a worker, read from Compose's service or Kubernetes's pod, for `startContainer`.

const bytesOf = (size) => parseInt(size) * 1024 ** ('kmg'.indexOf(/[kmg]/i.exec(size)[0].toLowerCase()) + 1);

export function conditionsOfService(service, dockerfile) {
  const has = (option) => service.security_opt.includes(option);
  const [uid, gid] = (service.user ?? /^USER (.+)$/m.exec(dockerfile)[1]).split(':').map(Number);
  return {
    ...{ args: service.command, uid, gid, memoryBytes: Number(service.mem_limit) },
    isLockedDown:
      service.read_only &&
      has('no-new-privileges:true') &&
      `${service.cap_drop}` === 'ALL' &&
      !service.cap_add,
    hasInit: service.init,
    allowsNamespaces: has('seccomp=unconfined') && has('apparmor=unconfined'),
    masksProc: !has('systempaths=unconfined'),
    folders: service.volumes.map(({ source, target, read_only }) => ({
      source: source ?? emptyVolume(),
      target,
      readOnly: read_only,
    })),
    scratch: (service.tmpfs ?? []).map((entry) => {
      const [target, ...options] = entry.split(/[:,]/);
      const size = options.find((option) => option.startsWith('size=')).slice('size='.length);
      return { target, bytes: bytesOf(size), isExecutable: options.includes('exec') };
    }),
  };
}

export function conditionsOfPod(objects, pod) {
  const [container] = pod.spec.containers;
  const context = { ...pod.spec.securityContext, ...container.securityContext };
  const mounts = container.volumeMounts.map((mount) => ({
    ...pod.spec.volumes.find(({ name }) => name === mount.name),
    mount,
  }));
  return {
    ...{ args: container.args, uid: context.runAsUser, gid: context.runAsGroup },
    memoryBytes: bytesOf(container.resources.limits.memory),
    isLockedDown:
      context.readOnlyRootFilesystem &&
      context.allowPrivilegeEscalation === false &&
      JSON.stringify(context.capabilities) === '{"drop":["ALL"]}',
    hasInit: pod.spec.shareProcessNamespace,
    allowsNamespaces: [context.seccompProfile, context.appArmorProfile].every(
      (profile) => profile?.type === 'Unconfined',
    ),
    masksProc: context.procMount !== 'Unmasked',
    folders: mounts
      .filter(({ configMap }) => configMap)
      .map(({ mount }) => ({
        source: volumeOf(mountedFilesOf(objects, pod, { volumeMounts: [mount] })),
        target: mount.mountPath,
        readOnly: true,
      })),
    scratch: mounts
      .filter(({ emptyDir }) => emptyDir)
      .map(({ mount, emptyDir }) => ({
        target: mount.mountPath,
        bytes: bytesOf(emptyDir.sizeLimit),
        isExecutable: true,
      })),
  };
}

function emptyVolume() {
  const folder = join(scratchFolder(), 'volume');
  mkdirSync(folder);
  chmodSync(folder, 0o777);
  return folder;
}

/** As the kubelet lays a ConfigMap out: each file is a link, through `..data`, into a dated folder. */
function volumeOf(files) {
  const [folder, dated] = [scratchFolder(), '..2030_01_01_00_00_00.1'];
  chmodSync(folder, 0o755);
  mkdirSync(join(folder, dated));
  symlinkSync(dated, join(folder, '..data'));
  for (const [path, { content, mode = 0o644 }] of Object.entries(files)) {
    writeFileSync(join(folder, dated, basename(path)), content, { mode });
    symlinkSync(join('..data', basename(path)), join(folder, basename(path)));
  }
  return folder;
}
