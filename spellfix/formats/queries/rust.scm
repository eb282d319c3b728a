[(line_comment) (block_comment)] @comment
[(string_literal) (raw_string_literal)] @string

(function_item name: (_) @name)
(trait_item name: (_) @name)
(function_signature_item name: (_) @name)
(struct_item name: (_) @name)
(union_item name: (_) @name)
(enum_item name: (_) @name)
(enum_variant name: (_) @name)
(field_declaration name: (_) @name)
(type_item name: (_) @name)
(const_item name: (_) @name)
(static_item name: (_) @name)
(mod_item name: (_) @name)
(macro_definition name: (_) @name)
(parameter pattern: (identifier) @name)
(closure_parameters (identifier) @name)
(let_declaration pattern: (identifier) @name)
(tuple_pattern (identifier) @name)
(for_expression pattern: (identifier) @name)

(impl_item trait: (_) body: (declaration_list (function_item name: (_) @inherited)))
(foreign_mod_item body: (declaration_list (function_signature_item name: (_) @inherited)))
