import { counted } from '@colife/shared/protocol/wording.ts';
import type { Command } from 'commander';
import { databaseUrlFlag, dataFlag, type StoreOptions } from './flags.ts';

async function backUp(file: string, { data, databaseUrl }: StoreOptions): Promise<void> {
  const { backUpFolder, backUpPostgres } = await import('../store/transfer.ts');
  await (databaseUrl ? backUpPostgres(databaseUrl, file) : backUpFolder(data, file));
  process.stdout.write(`Backed up to ${file}. To restore, put it in an empty data folder as colife.db.\n`);
}

async function migrate({ data, databaseUrl }: Required<StoreOptions>): Promise<void> {
  const { migrateFolder } = await import('../store/transfer.ts');
  const { copied, skipped } = await migrateFolder(data, databaseUrl);
  const left = skipped > 0 ? ` Left alone ${counted(skipped, 'room')} that the database already had.` : '';
  process.stdout.write(`Copied ${counted(copied, 'room')}.${left}\n`);
}

export function addCopyingCommands(program: Command): void {
  program
    .command('backup')
    .description('copy every room into one file, also while a server runs')
    .argument('<file>', 'the file to create')
    .addOption(dataFlag())
    .addOption(databaseUrlFlag('back up this PostgreSQL database in place of --data'))
    .action(backUp);
  program
    .command('migrate')
    .description('copy the rooms of a data folder into PostgreSQL')
    .addOption(dataFlag())
    .addOption(databaseUrlFlag('the PostgreSQL database to copy into').makeOptionMandatory())
    .action(migrate);
}
