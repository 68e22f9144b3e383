//go:build !unix

package tree

import "time"

func touchedAt(string) time.Time { return time.Time{} }
