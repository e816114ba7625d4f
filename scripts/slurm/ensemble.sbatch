#!/usr/bin/env bash
# Draws one share of an ensemble for each task of a job array. Together the tasks write the same
# files as `sbm-generate --seed SEED -n TOTAL`.
#
#   sbatch --array=0-9 ensemble.sbatch SEED PER_TASK --out-dir DIR [OPTION...] MODEL
#
#SBATCH --job-name=sbm-generate
#SBATCH --ntasks=1
set -euo pipefail
seed=${1:?give a seed, which all tasks must share}
per_task=${2:?give the number of samples for each task}
task=${SLURM_ARRAY_TASK_ID:?submit this with --array}

exec sbm-generate --seed "$seed" --first $((task * per_task)) -n "$per_task" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" "${@:3}"
