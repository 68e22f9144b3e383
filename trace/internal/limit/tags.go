package limit

import "fmt"

// Tags refuses a file whose tests have too many tags between them.
func Tags(count int) error {
	if count <= InheritedTags {
		return nil
	}
	return &Error{Cause: fmt.Sprintf("its tests inherit more than %d tags", InheritedTags), Remedy: "split it"}
}

// Names refuses a feature whose scenarios and examples stand for too much text.
func Names(size int) error {
	if Size(size) <= CaseNames {
		return nil
	}
	return &Error{Cause: fmt.Sprintf("the names of its examples come to more than %s", CaseNames), Remedy: "split it"}
}
