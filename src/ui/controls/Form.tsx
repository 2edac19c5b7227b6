import type { FormHTMLAttributes, ReactNode } from 'react';

/** A form that the page handles itself, so that submitting it loads no other page. */
export function Form({ onSubmit, ...form }: FormHTMLAttributes<HTMLFormElement>): ReactNode {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.(event);
      }}
    />
  );
}
