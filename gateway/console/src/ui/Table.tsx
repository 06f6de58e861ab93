import type { ComponentChildren } from "preact";

interface Props<T> {
  rows: T[];
  columns: Record<string, (row: T) => ComponentChildren>;
  actions?(row: T): ComponentChildren;
  keyOf?(row: T): string;
}

/** On a narrow screen, each row becomes a block of labelled values. */
export function Table<T>({ rows, columns, actions, keyOf }: Props<T>) {
  return (
    <table>
      <thead>
        <tr>
          {Object.keys(columns).map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
          {actions && (
            <th scope="col">
              <span class="hidden">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf?.(row) ?? index}>
            {Object.entries(columns).map(([name, cell]) => (
              <td key={name} data-label={name}>
                <div>{cell(row)}</div>
              </td>
            ))}
            {actions && (
              <td>
                <div class="row end">{actions(row)}</div>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
