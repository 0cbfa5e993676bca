package hostfile

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// The contract's variables.
const (
	VarHome       = "SKILLSEARCH_HOME"
	VarSkillsDirs = "SKILLSEARCH_SKILLS_DIRS"
	VarShare      = "SKILLSEARCH_SHARE_SKILLS"
	VarMode       = "SKILLSEARCH_MODE"
	VarTopK       = "SKILLSEARCH_TOP_K"
	VarHub        = "SKILLSEARCH_HUB_ENDPOINT"
	VarHubKey     = "SKILLSEARCH_HUB_API_KEY"
	VarClawHub    = "SKILLSEARCH_CLAWHUB_ENDPOINT"
	VarSkillHubCN = "SKILLSEARCH_SKILLHUB_CN_ENDPOINT"
)

var (
	// Variables are the contract's, which the kit alone sets.
	Variables = []string{VarHome, VarSkillsDirs, VarShare, VarMode, VarTopK, VarHub, VarHubKey, VarClawHub, VarSkillHubCN}

	everywhere = slices.Concat([]string{"HOME", "HERE", "SKILLS_DIR", "EXTRA_DIRS"}, Variables)
	inCommands = slices.Concat([]string{"ORIGIN", "CATALOG_ID"}, everywhere)
	inAgents   = slices.Concat([]string{"PROMPT", "MODEL_URL", "SESSION_ID"}, everywhere)

	// placeholder also matches the escape $${NAME}, which stands for the text ${NAME}.
	placeholder = regexp.MustCompile(`\$?\$\{([^{}]*)\}`)
)

// Value is what a placeholder stands for: text, a number, a boolean or a list.
type Value struct {
	tag   string
	items []string
}

// Text makes a string value.
func Text(text string) Value { return Value{"!!str", []string{text}} }

// Number makes an integer value.
func Number(n int) Value { return Value{"!!int", []string{strconv.Itoa(n)}} }

// Bool makes a boolean value.
func Bool(b bool) Value { return Value{"!!bool", []string{strconv.FormatBool(b)}} }

// List makes a list of strings, which inside a string is joined by commas.
func List(items []string) Value { return Value{"!!seq", items} }

func (v Value) String() string { return strings.Join(v.items, ",") }

func (v Value) node() *yaml.Node {
	if v.tag != "!!seq" {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: v.tag, Value: v.String()}
	}
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range v.items {
		list.Content = append(list.Content, Text(item).node())
	}
	return list
}

// Values maps the names of placeholders to what they stand for.
type Values map[string]Value

// Expand fills in the placeholders of text in one pass, so that a value stays text.
func (vs Values) Expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		if strings.HasPrefix(found, "$$") {
			return found[1:]
		}
		if value, ok := vs.alone(found); ok {
			return value.String()
		}
		return found
	})
}

// ExpandAll expands each argument of a command. A list that stands alone becomes an argument per item.
func (vs Values) ExpandAll(argv []string) []string {
	var expanded []string
	for _, argument := range argv {
		if value, ok := vs.alone(argument); ok {
			expanded = append(expanded, value.items...)
		} else {
			expanded = append(expanded, vs.Expand(argument))
		}
	}
	return expanded
}

func (vs Values) alone(text string) (Value, bool) {
	name, opened := strings.CutPrefix(text, "${")
	name, closed := strings.CutSuffix(name, "}")
	value, known := vs[name]
	return value, opened && closed && known
}

// Render gives a file's bytes: a string as it is, else YAML where the name says so, else JSON.
func (vs Values) Render(file File) ([]byte, error) {
	node := vs.expandNode(file.Content)
	if node.Kind == yaml.ScalarNode {
		return []byte(node.Value), nil
	}
	if extension := filepath.Ext(file.Path); extension == ".yaml" || extension == ".yml" {
		return yaml.Marshal(node)
	}
	var document any // a host's settings have any shape
	if err := node.Decode(&document); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(document)
	return text.Bytes(), err
}

func (vs Values) expandNode(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return vs.expandNode(node.Alias)
	}
	if value, ok := vs.alone(node.Value); ok {
		return value.node()
	}
	expanded := &yaml.Node{Kind: node.Kind, Tag: node.Tag, Value: vs.Expand(node.Value)}
	for _, child := range node.Content {
		value := vs.expandNode(child)
		if node.Kind == yaml.SequenceNode && child.Kind == yaml.ScalarNode && value.Kind == yaml.SequenceNode {
			expanded.Content = append(expanded.Content, value.Content...)
		} else {
			expanded.Content = append(expanded.Content, value)
		}
	}
	return expanded
}
