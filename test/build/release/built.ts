import { folderWith } from '../../support/folder.ts'

/** Options that make `publish` find this toy release, as if it had just been built after the earlier ones. */
export const built = ({ manifest, shards }, ...earlier) => ({
  artifacts: folderWith({
    [`${manifest.name}.json`]: JSON.stringify(manifest),
    ...Object.fromEntries(
      [...shards, ...earlier.flatMap((toy) => [...toy.shards])].map(([hash, bytes]) => [`shards/${hash}.bin`, bytes]),
    ),
  }),
})
