[(line_comment) (block_comment)] @comment
[(string_literal) (multiline_string_literal)] @string

(class_declaration name: (_) @name)
(object_declaration name: (_) @name)
(function_declaration name: (_) @name)
(type_alias type: (_) @name)
(enum_entry (identifier) @name)
(class_parameter (identifier) @name)
(parameter (identifier) @name)
(variable_declaration (identifier) @name)
