[(comment) (multiline_comment)] @comment
[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @string

(class_declaration name: (type_identifier) @name)
(protocol_declaration name: (type_identifier) @name)
(typealias_declaration name: (type_identifier) @name)
(function_declaration name: (simple_identifier) @name)
(protocol_function_declaration name: (simple_identifier) @name)
(enum_entry name: (simple_identifier) @name)
(parameter (simple_identifier) @name)
(pattern bound_identifier: (_) @name)
(if_statement bound_identifier: (_) @name)
(guard_statement bound_identifier: (_) @name)
