// Package group sorts items into groups without losing their order.
package group

// By returns the groups of items with one key, in order of first appearance.
func By[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	position := map[K]int{}
	for _, item := range items {
		k := key(item)
		at, seen := position[k]
		if !seen {
			at, position[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}

// Index returns the groups of items by their key.
func Index[T any, K comparable](items []T, key func(T) K) map[K][]T {
	index := map[K][]T{}
	for _, members := range By(items, key) {
		index[key(members[0])] = members
	}
	return index
}

// Keys returns each distinct key once, in order of first appearance.
func Keys[T any, K comparable](items []T, key func(T) K) []K {
	var keys []K
	for _, members := range By(items, key) {
		keys = append(keys, key(members[0]))
	}
	return keys
}

// Where returns the items that pass the test.
func Where[T any](items []T, test func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
