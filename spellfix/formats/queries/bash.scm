(comment) @comment
[(string) (raw_string) (ansi_c_string)] @string
(heredoc_body) @unquoted

(function_definition name: (_) @name)
(variable_assignment name: (variable_name) @name)
(declaration_command (variable_name) @name)
(for_statement variable: (_) @name)
