<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>default</value></property>
  <property><name>yarn.scheduler.capacity.root.default.capacity</name><value>100</value></property>

  <!-- On the smallest worker, this admits two job masters and leaves room for a task. -->
  <property>
    <name>yarn.scheduler.capacity.maximum-am-resource-percent</name>
    <value>0.45</value>
  </property>

  <!-- A free core is worth more than waiting for one near the data. -->
  <property><name>yarn.scheduler.capacity.node-locality-delay</name><value>0</value></property>
</configuration>
