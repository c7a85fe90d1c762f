/** Takes a file dropped anywhere on the page, until the function that it returns is called. */
export function onFileDrop(take: (file: File) => void, onHover?: (hovering: boolean) => void): () => void {
  const listening = new AbortController();
  const listen = (type: 'dragover' | 'dragleave' | 'drop', react: (event: DragEvent) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Or the browser would leave the page to show the file.
      event.preventDefault();
      react(event);
    };
    addEventListener(type, listener, { signal: listening.signal });
  };
  listen('dragover', () => onHover?.(true));
  listen('dragleave', () => onHover?.(false));
  listen('drop', ({ dataTransfer }) => {
    onHover?.(false);
    const files = [...(dataTransfer?.files ?? [])];
    const [rule, pattern] = [/\.rule$/i, /\.(rle|mcl?)$/i].map((end) =>
      files.find(({ name }) => end.test(name)),
    );
    if (rule && pattern) take(new File([pattern, '\n', rule], pattern.name));
    else if (files[0]) take(files[0]);
  });
  return () => listening.abort();
}

/** Any file may be chosen: formats are told apart by content. */
export function chooseFile(take: (file: File) => void): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.click();
}
