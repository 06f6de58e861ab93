<?xml version="1.0" encoding="utf-8"?>
<redirection><module><group>
  <item id="Spr1ng"><source>/Spr1ng/</source><title>Spring, sale</title><ip>192.0.2.1</ip><action>https://example.com/spring?a=1&amp;b=2</action><statistic count="1234" access="2026-03-01 09:15:00"/></item>
  <item id="Autumn2"><source>/Autumn2/</source><title/><ip>192.0.2.1</ip><action><![CDATA[https://example.org/autumn]]></action><statistic count="5" access="2025-11-23 17:00:00"/></item>
</group></module></redirection>
