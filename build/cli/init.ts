import { Command } from 'commander'
import { DEFAULT_MODEL } from '../../functions/store/models.ts'
import { printJson } from './output.ts'

export const initCommand = new Command('init')
  .description('write a Worker project that serves your models')
  .argument('[folder]', 'where to write it', '.')
  .option('--json', 'print the files that were written')
  .action(async (folder: string, { json }: { json?: boolean }) => {
    const { writeProject } = await import('../release/scaffold.ts')
    const files = await writeProject(folder)
    if (json) return printJson({ files })
    // A project may have `start` and `deploy` scripts of its own, which are kept, so these steps use neither.
    console.log(`Wrote ${files.join(', ')}. Next${folder === '.' ? '' : `, in ${folder}`}:

  npm install
  npx nearword dev       # serves "${DEFAULT_MODEL}" and your own models on this machine
  npx wrangler login
  npx nearword deploy    # puts "${DEFAULT_MODEL}" on Cloudflare, or the models that you name`)
  })
