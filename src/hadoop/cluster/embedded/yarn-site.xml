<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>yarn.resourcemanager.hostname</name><value>{{master}}</value></property>
  <property><name>yarn.nodemanager.aux-services</name><value>mapreduce_shuffle</value></property>

  <!-- The default is a fixed path in /tmp, which other users and clusters could get at. -->
  <property>
    <name>yarn.node-attribute.fs-store.root-dir</name>
    <value>file://${hadoop.tmp.dir}/node-attributes</value>
  </property>

  <!-- Any free ports, so that workers can share a host. -->
  <property><name>yarn.nodemanager.hostname</name><value>{{host}}</value></property>
  <property><name>yarn.nodemanager.localizer.address</name><value>{{host}}:0</value></property>
  <property><name>yarn.nodemanager.webapp.address</name><value>{{host}}:0</value></property>

  <!-- Each worker supplies its own paths. QUERN_CLUSTER_ID is how `stop` finds containers. -->
  <property>
    <name>yarn.application.classpath</name>
    <value>$HADOOP_CONF_DIR,$HADOOP_HOME/lib/*</value>
  </property>
  <property>
    <name>yarn.nodemanager.env-whitelist</name>
    <value>JAVA_HOME,HADOOP_HOME,HADOOP_CONF_DIR,PATH,LANG,LC_ALL,TZ,QUERN_CLUSTER_ID</value>
  </property>

  <!-- Sizes decide how many containers run at once. They are not enforced. -->
  <property><name>yarn.nodemanager.resource.memory-mb</name><value>{{worker_mib}}</value></property>
  <property><name>yarn.scheduler.minimum-allocation-mb</name><value>128</value></property>
  <property><name>yarn.nodemanager.pmem-check-enabled</name><value>false</value></property>
  <property><name>yarn.nodemanager.vmem-check-enabled</name><value>false</value></property>

  <!-- By default, jobs wait for ever once the disk is 90% full. -->
  <property>
    <name>yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage</name>
    <value>100</value>
  </property>

  <!-- Containers are handed out on heartbeats. -->
  <property>
    <name>yarn.resourcemanager.nodemanagers.heartbeat-interval-ms</name>
    <value>100</value>
  </property>
  <property>
    <name>yarn.client.application-client-protocol.poll-interval-ms</name>
    <value>50</value>
  </property>

  <!-- Give up on a lost host in seconds. -->
  <property><name>yarn.rpc.nm-command-timeout</name><value>10000</value></property>
  <property><name>yarn.nm.liveness-monitor.expiry-interval-ms</name><value>10000</value></property>
  <property><name>yarn.am.liveness-monitor.expiry-interval-ms</name><value>20000</value></property>
  <property><name>yarn.client.nodemanager-connect.max-wait-ms</name><value>2000</value></property>
  <property>
    <name>yarn.client.nodemanager-connect.retry-interval-ms</name>
    <value>1000</value>
  </property>
  <property><name>yarn.resourcemanager.connect.max-wait.ms</name><value>30000</value></property>
  <property>
    <name>yarn.resourcemanager.connect.retry-interval.ms</name>
    <value>1000</value>
  </property>

  <!-- Hadoop shuns hosts, not workers, and the workers may all be on one. -->
  <property>
    <name>yarn.resourcemanager.am-scheduling.node-blacklisting-enabled</name>
    <value>false</value>
  </property>
</configuration>
