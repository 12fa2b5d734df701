package sandbox

import (
	"slices"
	"strconv"
	"text/template"
	"text/template/parse"

	"github.com/nameplate/nameplate/render/diag"
)

// text/template has no hook for counting its work, so calls to these functions are put into the parsed tree.
const (
	stepFunc    = "_step"    // first in each template and loop body, with the cost of one pass
	printFunc   = "_print"   // on each value that is printed
	rangeFunc   = "_range"   // on each value that is ranged over
	compareFunc = "_compare" // on each operand of eq and its kin
	includeFunc = "include"  // also replaces each template action, whose own depth limit is too lax
)

// meter installs those calls, and checks the functions that a tree names.
type meter struct {
	funcs     map[string]bool
	extra     template.FuncMap
	variables int // in this file; reading one searches them all

	tree  *parse.Tree
	depth int
	cost  int // of the body that is being walked
	total int // of all bodies so far
	err   *diag.Error
}

func (m *meter) install(tree *parse.Tree) *diag.Error {
	m.tree = tree
	m.body(tree.Root)
	return m.err
}

// fail keeps the first fault, at the position of its node.
func (m *meter) fail(pos parse.Pos, bad *diag.Error) {
	if m.err == nil {
		where, _ := m.tree.ErrorContext(&parse.TextNode{Pos: pos})
		m.err = located(m.tree.ParseName, "template: "+where+": "+bad.Problem)
		m.err.Fix = bad.Fix
	}
}

// body makes the list pay for all its branches whenever it starts.
func (m *meter) body(list *parse.ListNode) {
	outer := m.cost
	m.cost = stepsPerCall
	m.walk(list)
	cost := &parse.NumberNode{NodeType: parse.NodeNumber, Pos: list.Pos, IsInt: true, Int64: int64(m.cost), Text: strconv.Itoa(m.cost)}
	list.Nodes = slices.Insert(list.Nodes, 0, parse.Node(action(m.command(stepFunc, list.Pos, cost))))
	if m.total += m.cost; m.total > MaxSteps/2 {
		m.fail(list.Pos, problem("the templates are too large to run", "remove some"))
	}
	m.cost = outer
}

func (m *meter) walk(node parse.Node) {
	m.cost++
	switch n := node.(type) {
	case *parse.ListNode:
		if n != nil {
			m.nested(n, func() { m.list(n) })
		}
	case *parse.ActionNode:
		m.walk(n.Pipe)
		if len(n.Pipe.Decl) == 0 {
			m.pipeInto(n.Pipe, printFunc)
		}
	case *parse.IfNode:
		m.walkAll(n.Pipe, n.List, n.ElseList)
	case *parse.WithNode:
		m.walkAll(n.Pipe, n.List, n.ElseList)
	case *parse.RangeNode:
		m.walkAll(n.Pipe, n.ElseList)
		m.pipeInto(n.Pipe, rangeFunc)
		m.cost += m.variableCost(n.Pipe.Decl...)
		m.body(n.List)
	case *parse.PipeNode:
		m.nested(n, func() { m.pipe(n) })
	case *parse.ChainNode:
		m.cost += fieldCost(n.Field)
		m.walk(n.Node)
	case *parse.FieldNode:
		m.cost += fieldCost(n.Ident)
	case *parse.VariableNode:
		m.cost += m.variableCost(n)
	case *parse.IdentifierNode:
		m.function(n)
	}
}

func (m *meter) walkAll(nodes ...parse.Node) {
	for _, node := range nodes {
		m.walk(node)
	}
}

func (m *meter) nested(node parse.Node, walk func()) {
	if m.depth++; m.depth > MaxNesting {
		m.fail(node.Position(), errNesting)
	} else {
		walk()
	}
	m.depth--
}

func fieldCost(names []string) int {
	cost := 0
	for _, name := range names {
		cost += 2 + len(name)/64
	}
	return cost
}

func (m *meter) variableCost(variables ...*parse.VariableNode) int {
	cost := 0
	for _, v := range variables {
		cost += fieldCost(v.Ident) + m.variables/32
	}
	return cost
}

func (m *meter) list(list *parse.ListNode) {
	for i, node := range list.Nodes {
		if n, ok := node.(*parse.TemplateNode); ok {
			name := &parse.StringNode{NodeType: parse.NodeString, Pos: n.Pos, Quoted: strconv.Quote(n.Name), Text: n.Name}
			var data parse.Node = &parse.NilNode{NodeType: parse.NodeNil, Pos: n.Pos}
			if n.Pipe != nil {
				data = n.Pipe
			}
			list.Nodes[i] = action(m.command(includeFunc, n.Pos, name, data))
		}
		m.walk(list.Nodes[i])
	}
}

func (m *meter) pipe(pipe *parse.PipeNode) {
	m.cost += m.variableCost(pipe.Decl...)
	commands := make([]*parse.CommandNode, 0, len(pipe.Cmds)+1)
	for i, command := range pipe.Cmds {
		m.walkAll(command.Args...)
		if name, ok := command.Args[0].(*parse.IdentifierNode); ok && isComparison(name.Ident) {
			for j, operand := range command.Args[1:] {
				if operand.Type() != parse.NodeNil {
					command.Args[1+j] = pipeline(m.command(compareFunc, operand.Position(), operand))
				}
			}
			if i > 0 {
				commands = append(commands, m.command(compareFunc, command.Pos))
			}
		}
		commands = append(commands, command)
	}
	pipe.Cmds = commands
}

func (m *meter) function(name *parse.IdentifierNode) {
	m.cost += stepsPerCall
	if _, ok := m.extra[name.Ident]; !ok && isPlainBuiltin(name.Ident) {
		return
	}
	if name.Ident != includeFunc {
		if _, ok := lookup(name.Ident, m.extra); !ok {
			m.fail(name.Pos, unknownFunction(name.Ident))
		}
	}
	m.funcs[name.Ident] = true
}

func (m *meter) pipeInto(pipe *parse.PipeNode, name string) {
	pipe.Cmds = append(pipe.Cmds, m.command(name, pipe.Pos))
}

func (m *meter) command(name string, pos parse.Pos, args ...parse.Node) *parse.CommandNode {
	m.cost += stepsPerCall
	m.funcs[name] = true
	args = append([]parse.Node{parse.NewIdentifier(name).SetPos(pos)}, args...)
	return &parse.CommandNode{NodeType: parse.NodeCommand, Pos: pos, Args: args}
}

func pipeline(command *parse.CommandNode) *parse.PipeNode {
	return &parse.PipeNode{NodeType: parse.NodePipe, Pos: command.Pos, Cmds: []*parse.CommandNode{command}}
}

func action(command *parse.CommandNode) *parse.ActionNode {
	return &parse.ActionNode{NodeType: parse.NodeAction, Pos: command.Pos, Pipe: pipeline(command)}
}
