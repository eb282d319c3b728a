(comment) @comment
[(double_quote_scalar) (single_quote_scalar)] @string
[(string_scalar) (block_scalar)] @unquoted
