#compdef hotprims-java
# That of java, and our one option.

local result=1
[[ $PREFIX == -* ]] && compadd -- --hotprims-version && result=0
words[1]=java
service=java _java && result=0
return result
