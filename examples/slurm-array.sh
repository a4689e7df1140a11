#!/usr/bin/env bash
#SBATCH --job-name=gclab
#SBATCH --nodes=1
#SBATCH --exclusive
#
# Runs one shard of a matrix in each task of a Slurm job array:
#
#   sbatch --wait --array=1-8 slurm-array.sh matrix.yaml shards
#   gclab merge shards/*.db -o all.db
#
# Submitting it again resumes. To run only some shards, give their total as a third argument:
#
#   sbatch --array=3,5 slurm-array.sh matrix.yaml shards 8
#
# The nodes must see the matrix and the folder, and find gclab on PATH or in GCLAB.
set -euo pipefail

usage="usage: sbatch --array=1-N slurm-array.sh MATRIX.yaml FOLDER [N]"
matrix=${1:?$usage}
folder=${2:?$usage}
shard=${SLURM_ARRAY_TASK_ID:?$usage}
shards=${3:-$SLURM_ARRAY_TASK_MAX}
if (($# < 3 && (SLURM_ARRAY_TASK_MIN != 1 || SLURM_ARRAY_TASK_COUNT != shards))); then
    echo "the array is not 1-N, so give the number of shards; $usage" >&2
    exit 2
fi

mkdir -p "$folder"
exec "${GCLAB:-gclab}" matrix "$matrix" --shard "$shard/$shards" -o "$folder/$shard.db"
