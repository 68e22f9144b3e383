package compat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// optionVerdict says what a change of an option does.
func optionVerdict(option string) report.Compatibility {
	switch option {
	// A parser takes repeated numbers whether they are packed or not.
	case "deprecated", "allow_alias", "packed", "features.repeated_field_encoding", "features.enforce_naming_style":
		return compatible
	case "json_name", "default", "idempotency_level", "jstype", "go_package", "java_package", "java_outer_classname",
		"java_multiple_files", "csharp_namespace", "objc_class_prefix", "php_namespace", "php_metadata_namespace",
		"php_class_prefix", "ruby_package", "swift_prefix", "optimize_for", "cc_enable_arenas", "cc_generic_services",
		"java_generic_services", "py_generic_services", "no_standard_descriptor_accessor":
		return mayBreak
	}
	return unknown
}

// optionDefault returns the value that descriptor.proto gives an option which is not set, or "".
func optionDefault(option string) string {
	switch option {
	case "jstype":
		return "JS_NORMAL"
	case "idempotency_level":
		return "IDEMPOTENCY_UNKNOWN"
	case "optimize_for":
		return "SPEED"
	case "cc_enable_arenas":
		return "true"
	case "java_multiple_files", "cc_generic_services", "java_generic_services", "py_generic_services",
		"no_standard_descriptor_accessor":
		return "false"
	}
	return ""
}

func compareOptions(owner string, old, now protoOptions, at Place, j judge) {
	for option, value := range paired(old, now) {
		switch {
		case cmp.Or(value.old, optionDefault(option)) == cmp.Or(value.now, optionDefault(option)):
		case optionVerdict(option) == unknown:
			j.unmodelled(at, "the option %s of %s changed", option, owner)
		default:
			j.find(optionVerdict(option), "option-changed", at, "the option %s of %s changed from %s to %s",
				option, owner, cmp.Or(value.old, "none"), cmp.Or(value.now, "none"))
		}
	}
}

// judgeNewFieldOptions looks for what may demand a value, which earlier senders do not give. Validators do so by
// options of their own.
func judgeNewFieldOptions(name string, field *protoMember, j judge) {
	for _, option := range sortedKeys(field.options) {
		switch {
		case option == "(google.api.field_behavior)":
			if slices.Contains(strings.Split(field.options[option], ", "), "REQUIRED") {
				j.find(breaking, "required-field-added", field.Place,
					"%s was added, and its field_behavior is REQUIRED", name)
			}
		case strings.HasPrefix(option, "(google.api."), strings.HasPrefix(option, "features.(pb."):
		case strings.HasPrefix(option, "("), option == "features":
			j.unmodelled(field.Place, "%s was added with the option %s", name, option)
		}
	}
}
