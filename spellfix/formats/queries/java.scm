[(line_comment) (block_comment)] @comment
(string_literal) @string

(class_declaration name: (_) @name)
(interface_declaration name: (_) @name)
(annotation_type_declaration name: (_) @name)
(record_declaration name: (_) @name)
(enum_declaration name: (_) @name)
(enum_constant name: (_) @name)
(method_declaration name: (_) @name)
(formal_parameter name: (_) @name)
(catch_formal_parameter name: (_) @name)
(variable_declarator name: (_) @name)
(enhanced_for_statement name: (_) @name)
(resource name: (_) @name)
(lambda_expression parameters: (identifier) @name)
