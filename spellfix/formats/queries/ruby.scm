(comment) @comment
(string) @string
(heredoc_body) @unquoted

(class name: [(constant) @name (scope_resolution name: (_) @name)])
(module name: [(constant) @name (scope_resolution name: (_) @name)])
(method name: [(identifier) @name (setter (identifier) @name)])
(singleton_method name: (identifier) @name)
(method_parameters [(identifier) @name (_ name: (identifier) @name)])
(block_parameters (identifier) @name)
(assignment left: [(identifier) (constant) (instance_variable) (class_variable)] @name)
(operator_assignment left: [(identifier) (instance_variable)] @name)
(left_assignment_list (identifier) @name)
(call method: (identifier) @_macro arguments: (argument_list (simple_symbol) @name)
  (#match? @_macro "^attr"))
