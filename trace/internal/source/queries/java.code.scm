(class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @class
(enum_declaration name: (_) @name) @class
(record_declaration name: (_) @name) @class
(annotation_type_declaration name: (_) @name) @class
(method_declaration name: (_) @name) @function
(constructor_declaration name: (_) @name) @function

(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration) @import
(identifier) @word
(type_identifier) @typename
(marker_annotation name: (identifier) @typename)
(annotation name: (identifier) @typename)
(method_invocation object: (identifier) @typename)
(field_access object: (identifier) @typename)
(method_reference . (identifier) @typename)

[(string_literal) (character_literal)] @literal
