#!/usr/bin/env node
import { printable } from '@colife/shared/quoted.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Command, CommanderError } from 'commander';
import { description, version } from '../../../package.json';
import { addCopyingCommands } from './backup.ts';
import { addExaminingCommands } from './examine.ts';
import { addRoomsCommand } from './rooms.ts';
import { addRunCommand } from './run.ts';
import { addServeCommand } from './serve.ts';

const REFUSED = 1;
const WRONG_USAGE = 2;

// A reader that leaves early, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// Commands made with `program.command` inherit these settings. Each imports its heavy code only when it runs.
const program = new Command('colife').description(description).version(version).exitOverride();
addServeCommand(program);
addRunCommand(program);
addExaminingCommands(program);
addRoomsCommand(program);
addCopyingCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else if (error instanceof Refusal) {
    process.stderr.write(`colife: ${printable(error.message)}\n`);
    process.exitCode = REFUSED;
  } else {
    throw error;
  }
}
