@L2
Feature: The lowest rank wins a name

  Scenario Outline: Rank <low> beats rank <high>
    Given "invoice-audit" is in <loser>
    And the host serves "invoice-audit"
    When a rival of "invoice-audit" appears in <winner>
    And the host restarts
    Then the host serves the rival alone

    Examples:
      | low | high | winner                    | loser                     |
      | 100 | 150  | "./.dsh/skills"           | "./skills"                |
      | 150 | 200  | "./skills"                | "./.agents/skills"        |
      | 200 | 300  | "./.agents/skills"        | the host's own directory  |
      | 300 | 400  | the host's own directory  | "~/.dsh/skills"           |
      | 400 | 450  | "~/.dsh/skills"           | "~/.config/agent/skills"  |
      | 450 | 500  | "~/.config/agent/skills"  | "~/.agents/skills"        |
      | 500 | 550  | "~/.agents/skills"        | the shared directory      |
      | 550 | 560  | the shared directory      | another agent's directory |
      | 560 | 600  | another agent's directory | "~/.dsh/skills/.system"   |

  Scenario: Of two other agents the earlier in the registry wins
    Given "garden-plan" is in a third agent's directory
    And "invoice-audit" is in another agent's directory
    And the host serves "invoice-audit"
    When a rival of "invoice-audit" appears in a third agent's directory
    And the host restarts
    Then the host serves the rival alone

  Scenario Outline: The project is the nearest folder that holds .git as a <kind>
    Given "invoice-audit" is in "~/.dsh/skills"
    And the host serves "invoice-audit"
    When a rival of "invoice-audit" appears in "./.dsh/skills"
    And the user makes the working directory a Git <checkout>, and goes two folders down
    And the host restarts
    Then the host serves the rival alone

    Examples:
      | kind   | checkout   |
      | folder | repository |
      | file   | worktree   |

  Scenario: A file that cannot be loaded does not win
    Given "invoice-audit" is in "~/.dsh/skills"
    And a rival of "invoice-audit" appears in "./.dsh/skills"
    And the host serves the rival alone
    When the rival's file becomes binary
    And the host restarts
    Then the host serves "invoice-audit"

  Scenario: A disabled skill wins
    Given "invoice-audit" is in "~/.dsh/skills"
    And the host serves "invoice-audit"
    When a rival of "invoice-audit" appears in "./.dsh/skills"
    And the rival is hidden from the model
    And the host restarts
    Then the host no longer serves "invoice-audit"
