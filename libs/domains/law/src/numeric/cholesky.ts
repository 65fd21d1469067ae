/** Solves systems with one symmetric matrix, whose diagonal is first raised by the share `ridge`. */
export class Cholesky {
  private readonly lower: Float64Array;

  /** Only the lower triangle of `matrix` is read, row by row. */
  constructor(
    matrix: Float64Array,
    private readonly size: number,
    ridge: number,
  ) {
    const lower = (this.lower = matrix.slice());
    for (let row = 0; row < size; row++)
      for (let column = 0; column <= row; column++) {
        let rest = lower[row * size + column]!;
        if (row === column) rest = rest * (1 + ridge) + 1e-280;
        for (let k = 0; k < column; k++) rest -= lower[row * size + k]! * lower[column * size + k]!;
        lower[row * size + column] = row === column ? Math.sqrt(rest) : rest / lower[column * size + column]!;
      }
  }

  /** It gives NaN if the matrix was not positive definite. */
  solve(right: ArrayLike<number>): number[] {
    const { lower, size } = this;
    const x: number[] = [];
    for (let row = 0; row < size; row++) {
      let rest = right[row]!;
      for (let k = 0; k < row; k++) rest -= lower[row * size + k]! * x[k]!;
      x.push(rest / lower[row * size + row]!);
    }
    for (let row = size - 1; row >= 0; row--) {
      let rest = x[row]!;
      for (let k = row + 1; k < size; k++) rest -= lower[k * size + row]! * x[k]!;
      x[row] = rest / lower[row * size + row]!;
    }
    return x;
  }
}
