"""What counts as a symbol in each language, as tree-sitter queries.

A pattern captures a definition under its kind, and its name as `@name`. These captures mean something more:

- `@scope` qualifies the names inside it and is no symbol itself, like Rust's `impl`.
- `@prototype` is a function without a body.
- `@owner` is a qualifier that doesn't stand around the definition, like a Go method's receiver.
- `@value` is the function or class that a name is bound to.
- `@declarator` stands for `@name` in C and C++, where the name lies somewhere inside it.
"""

_PYTHON = """
(comment) @comment (decorator) @annotation
(function_definition name: (_) @name) @function
(class_definition name: (_) @name) @class
(type_alias_statement left: (_) @name) @type
(assignment left: (identifier) @name) @constant
"""

_BOUND_FUNCTION = "[(arrow_function) (function_expression) (generator_function)] @value"
_SCRIPT = f"""
(comment) @comment (decorator) @annotation
(function_declaration name: (_) @name) @function
(generator_function_declaration name: (_) @name) @function
(method_definition name: (_) @name) @method
(class_declaration name: (_) @name) @class
(variable_declarator name: (identifier) @name value: {_BOUND_FUNCTION}) @function
(variable_declarator name: (identifier) @name value: (class) @value) @class
(assignment_expression left: [(identifier) (member_expression)] @name right: {_BOUND_FUNCTION}) @function
(pair key: [(property_identifier) (string)] @name value: {_BOUND_FUNCTION}) @method
(function_expression name: (_) @name) @function
(variable_declarator name: (identifier) @name value: (_)) @constant
"""
_JAVASCRIPT = f"""{_SCRIPT}
(field_definition property: (_) @name value: {_BOUND_FUNCTION}) @method
(field_definition "static" property: (_) @name) @constant
"""
_TYPESCRIPT = f"""{_SCRIPT}
(public_field_definition name: (_) @name value: {_BOUND_FUNCTION}) @method
(public_field_definition "static" name: (_) @name) @constant
(abstract_class_declaration name: (_) @name) @class
(abstract_method_signature name: (_) @name) @method
(function_signature name: (_) @name) @prototype
(method_signature name: (_) @name) @prototype
(interface_declaration name: (_) @name) @type
(type_alias_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(internal_module name: (_) @name) @module
"""

_JAVA = """
[(line_comment) (block_comment)] @comment [(annotation) (marker_annotation)] @annotation
(method_declaration name: (_) @name) @method
(constructor_declaration name: (_) @name) @method
(compact_constructor_declaration name: (_) @name) @method
(annotation_type_element_declaration name: (_) @name) @method
(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(annotation_type_declaration name: (_) @name) @type
(enum_constant name: (_) @name) @constant
(constant_declaration declarator: (variable_declarator name: (_) @name)) @constant
(field_declaration (modifiers "static") declarator: (variable_declarator name: (_) @name)) @constant
"""

_GO = """
(comment) @comment
(function_declaration name: (_) @name) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @method
(method_elem name: (_) @name) @prototype
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(const_spec (identifier) @name) @constant
(var_spec (identifier) @name) @constant
"""

_RUST = """
[(line_comment) (block_comment)] @comment (attribute_item) @annotation
(function_item name: (_) @name) @function
(function_signature_item name: (_) @name) @prototype
(macro_definition name: (_) @name) @function
(struct_item name: (_) @name) @type
(enum_item name: (_) @name) @type
(union_item name: (_) @name) @type
(trait_item name: (_) @name) @type
(type_item name: (_) @name) @type
(const_item name: (_) @name) @constant
(static_item name: (_) @name) @constant
(enum_variant name: (_) @name) @constant
(mod_item name: (_) @name body: (_)) @module
(impl_item type: (_) @name) @scope
"""

_C = """
(comment) @comment
(function_definition declarator: (_) @declarator) @function
(type_definition declarator: (_) @declarator) @type
(struct_specifier name: (_) @name body: (_)) @type
(union_specifier name: (_) @name body: (_)) @type
(enum_specifier name: (_) @name body: (_)) @type
(enumerator name: (_) @name) @constant
(preproc_def name: (_) @name) @constant
(preproc_function_def name: (_) @name) @function
(declaration declarator: (init_declarator) @declarator) @constant
(declaration declarator: (_) @declarator) @prototype
"""
_CPP = f"""{_C}
(class_specifier name: (_) @name body: (_)) @class
(alias_declaration name: (_) @name) @type
(concept_definition name: (_) @name) @type
(namespace_definition name: (_) @name) @module
(field_declaration (storage_class_specifier) declarator: (_) @declarator default_value: (_)) @constant
(field_declaration declarator: (_) @declarator) @prototype
"""

_C_SHARP = """
(documentation_comment) @comment
(comment) @comment (attribute_list) @annotation
(method_declaration name: (_) @name) @method
(constructor_declaration name: (_) @name) @method
(destructor_declaration name: (_) @name) @method
(property_declaration name: (_) @name) @method
(operator_declaration operator: _ @name) @method
(local_function_statement name: (_) @name) @function
(class_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(struct_declaration name: (_) @name) @type
(interface_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(delegate_declaration name: (_) @name) @type
(enum_member_declaration name: (_) @name) @constant
(namespace_declaration name: (_) @name) @module
(field_declaration (modifier ["const" "static"]) (variable_declaration (variable_declarator name: (_) @name))) @constant
"""

_RUBY = """
(comment) @comment
(method name: (_) @name) @function
(singleton_method name: (_) @name) @method
(class name: (_) @name) @class
(module name: (_) @name) @module
(assignment left: (constant) @name) @constant
"""

_PHP = """
(comment) @comment (attribute_list) @annotation
(function_definition name: (_) @name) @function
(method_declaration name: (_) @name) @method
(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @type
(trait_declaration name: (_) @name) @type
(enum_declaration name: (_) @name) @type
(enum_case name: (_) @name) @constant
(const_declaration (const_element . (name) @name)) @constant
"""

_KOTLIN = """
[(line_comment) (block_comment)] @comment (annotation) @annotation
(function_declaration name: (_) @name) @function
(secondary_constructor "constructor" @name) @method
(class_declaration "interface" name: (_) @name) @type
(class_declaration name: (_) @name) @class
(object_declaration name: (_) @name) @class
(type_alias type: (_) @name) @type
(enum_entry (identifier) @name) @constant
(property_declaration (variable_declaration (identifier) @name)) @constant
"""

QUERIES = {
    "c": _C,
    "c_sharp": _C_SHARP,
    "cpp": _CPP,
    "go": _GO,
    "java": _JAVA,
    "javascript": _JAVASCRIPT,
    "kotlin": _KOTLIN,
    "php": _PHP,
    "python": _PYTHON,
    "ruby": _RUBY,
    "rust": _RUST,
    "tsx": _TYPESCRIPT,
    "typescript": _TYPESCRIPT,
}
"""Where two patterns capture one definition, the earlier one decides its kind."""
