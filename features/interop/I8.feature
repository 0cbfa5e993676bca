@I8
Feature: The marketplaces work like the hub

  Scenario Outline: A skill from <source> with <owner> is installed under its origin
    Given the host's catalogue offers "invoice-audit" with <source> as its source and <trait>
    When the host is asked about "invoice-audit"
    Then "invoice-audit" is installed whole, with a marker
    And the marker of "invoice-audit" is as specified
    And the install folder of "invoice-audit" is named "<folder>"

    Examples:
      | source      | owner    | trait            | folder                                        |
      | ClawHub     | an owner | the owner "acme" | clawhub__acme_invoice-audit-kit__0a8d74ed     |
      | ClawHub     | no owner | no owner         | clawhub__invoice-audit-kit__d7099b42          |
      | skillhub.cn | an owner | the owner "acme" | skillhub_cn__acme_invoice-audit-kit__4413d31e |
      | skillhub.cn | no owner | no owner         | skillhub_cn__invoice-audit-kit__01b440cb      |

  Scenario Outline: A hit that <source> flags as <flag> is passed over
    Given the host has installed "garden-plan" with <source> as its source
    And the host's catalogue offers "invoice-audit" with <source> as its source and the flag "<flag>"
    Then the host searches for "invoice-audit", and neither serves nor installs it

    Examples:
      | source      | flag       |
      | ClawHub     | suspicious |
      | skillhub.cn | suspicious |
      | skillhub.cn | malicious  |
