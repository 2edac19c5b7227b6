/** A lower triangle, or one half of a symmetric matrix. Row i has i + 1 entries. */
export type Triangle = readonly Float64Array[];

/** Rounding can push a pivot of a nearly singular matrix below zero. */
const SMALLEST_PIVOT = 1e-12;

/** The dot product of the first `length` entries. */
export function dot(a: Float64Array, b: Float64Array, length: number = a.length): number {
  // Two sums let the processor overlap the additions.
  let even = 0;
  let odd = 0;
  let index = 0;
  for (; index + 1 < length; index += 2) {
    even += a[index]! * b[index]!;
    odd += a[index + 1]! * b[index + 1]!;
  }
  return even + odd + (index < length ? a[index]! * b[index]! : 0);
}

/** A triangle of zeros. Its rows share one buffer, which is far quicker to allocate. */
export function emptyTriangle(size: number): Float64Array[] {
  const buffer = new ArrayBuffer(4 * size * (size + 1));
  const rows: Float64Array[] = [];
  for (let row = 0; row < size; row++) rows.push(new Float64Array(buffer, 4 * row * (row + 1), row + 1));
  return rows;
}

/** The factor L with L Lᵀ equal to a positive definite matrix whose entries are of the order of 1. */
export function cholesky(matrix: Triangle): Triangle {
  const factor = emptyTriangle(matrix.length);
  factor.forEach((row, index) => {
    row.set(matrix[index]!);
    factorRow(factor, row);
  });
  return factor;
}

/** The factor of the same matrix with one more row and column. */
export function extend(factor: Triangle, row: Float64Array): Triangle {
  return [...factor, factorRow(factor, row.slice())];
}

function factorRow(factor: Triangle, row: Float64Array): Float64Array {
  const last = row.length - 1;
  solveLower(factor, row, last);
  row[last] = Math.sqrt(Math.max(SMALLEST_PIVOT, row[last]! - dot(row, row, last)));
  return row;
}

/** Replaces the first `length` entries of `vector` with L⁻¹ times them. */
export function solveLower(factor: Triangle, vector: Float64Array, length: number = factor.length): void {
  for (let index = 0; index < length; index++) {
    const row = factor[index]!;
    vector[index] = (vector[index]! - dot(row, vector, index)) / row[index]!;
  }
}

/** The x for which L Lᵀ x is `vector`. */
export function solve(factor: Triangle, vector: Float64Array): Float64Array {
  const result = vector.slice();
  solveLower(factor, result);
  for (let index = factor.length - 1; index >= 0; index--) {
    const row = factor[index]!;
    const value = (result[index] = result[index]! / row[index]!);
    for (let column = 0; column < index; column++) result[column]! -= row[column]! * value;
  }
  return result;
}

/** The inverse of L Lᵀ. */
export function inverse(factor: Triangle): Float64Array[] {
  const size = factor.length;
  const result = emptyTriangle(size);
  // Column j of L⁻¹ is kept from its last entry up to its diagonal, so that it is a row of a triangle.
  const columns = emptyTriangle(size).reverse();
  const work = new Float64Array(size);
  for (let column = 0; column < size; column++) {
    for (let index = column; index < size; index++) {
      const row = factor[index]!;
      let sum = index === column ? 1 : 0;
      for (let inner = column; inner < index; inner++) sum -= row[inner]! * work[inner]!;
      columns[column]![size - 1 - index] = work[index] = sum / row[index]!;
    }
  }
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) result[row]![column] = dot(columns[row]!, columns[column]!);
  }
  return result;
}
