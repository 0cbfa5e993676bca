@I1
Feature: Install folders have the same names everywhere

  Scenario Outline: The slug is <kind>
    Given the host has installed "invoice-audit" with the slug "<slug>"
    Then the install folder of "invoice-audit" is named "<folder>"

    Examples:
      | kind                         | slug             | folder                          |
      | plain                        | pdf-tables       | hub__pdf-tables__987ad8e8       |
      | in capitals, with @ and dots | Acme_Tools@1.2.3 | hub__Acme_Tools@1.2.3__a0763c38 |
      | Chinese                      | 中文技能         | hub________dc2b95ad             |
      | accented                     | café-export      | hub__caf_-export__b924ed89      |
      | astral                       | emoji-🚀-skill   | hub__emoji-_-skill__66f4d836    |
      | like a path                  | ../../etc        | hub__.._.._etc__5501e03d        |

  Scenario: The slug is too long
    Given the host has installed "invoice-audit" with the slug "long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-end"
    Then the install folder of "invoice-audit" is named "hub__long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-long-__d9609b9a"

  Scenario: Two slugs that sanitise alike get two folders
    Given the host has installed "invoice-audit" with the slug "中文技能"
    And the host's catalogue offers "garden-plan" with the slug "日本語版"
    When the host is asked about "garden-plan"
    Then "garden-plan" is installed whole, with a marker
    And "invoice-audit" is installed whole, with a marker
