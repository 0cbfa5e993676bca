@D5
Feature: Only a list of skills is a dependency

  Scenario Outline: A skill with <what> is served alone
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in the host's own directory
    And "invoice-audit" has the key "metadata: <metadata>"
    When the host is asked about "invoice-audit"
    Then exactly these are loaded, in this order: "invoice-audit"

    Examples:
      | what                  | metadata                                        |
      | no list               | {author: acme}                                  |
      | a map of bins and env | {requires: {bins: [garden-plan], env: [TOKEN]}} |

  Scenario Outline: The skills key under <where> is a list of skills
    Given "invoice-audit" is in the host's own directory
    And "garden-plan" is in the host's own directory
    And "invoice-audit" has the key "metadata: <metadata>"
    When the host is asked about "invoice-audit"
    Then exactly these are loaded, in this order: "garden-plan, invoice-audit"

    Examples:
      | where             | metadata                                                    |
      | requires          | {requires: {bins: [jq], skills: [garden-plan]}}             |
      | openclaw.requires | {openclaw: {requires: {bins: [jq], skills: [garden-plan]}}} |
